"""Sample pictures, the real data sets, practice sets and your own folders."""
