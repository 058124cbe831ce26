"""Stocks a shop with different, legal and believable Semiautomagic guns. `shop.stock_shop` is the way in.

`archetypes` reads the kinds of gun that a shop may hold and lists the builds of each, and `naming` gives a build its
name and description. `shop` draws among the kinds, and keeps the builds whose ordinary sheets are within the limits.
"""
