import numpy as np


def mirror(image):
    return np.fliplr(image)


def count_cells(height, width, cell_size):
    corners = np.ndindex(height, width)
    return sum((y + 1) % cell_size == 0 and (x + 1) % cell_size == 0 for y, x in corners)
