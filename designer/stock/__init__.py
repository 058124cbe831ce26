"""Stocks a shop with different, legal and believable guns. `shop.stock_shop` is the way in.

`archetypes` reads the kinds of gun that a shop may hold and lists the builds of each. `shop` draws among the kinds,
and keeps and names the builds whose ordinary sheets are within the limits.
"""
