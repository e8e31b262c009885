"""Sliders around the pictures of :mod:`hogcourse.plots`, one module for each lesson."""
