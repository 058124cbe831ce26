"""Editing house rules, and taking on those that a shared weapon came with."""
