"""Weapon Designer: build fictional firearms for tabletop role-playing games."""

VERSION = "2.0.0"
