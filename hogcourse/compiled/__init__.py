"""Compiled twins of the hot loops. Tests hold each one equal to its readable step."""
