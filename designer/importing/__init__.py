"""Reads people's lists of weapons, and our own exports, into designs."""
