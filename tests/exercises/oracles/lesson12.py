from skimage.util import view_as_blocks
from sklearn.neighbors import NearestNeighbors


def to_patches(grey, side):
    return view_as_blocks(grey, (side, side)).reshape(-1, side * side)


def most_alike(query, table, count):
    search = NearestNeighbors(n_neighbors=count, metric="cosine").fit(table)
    return search.kneighbors([query], return_distance=False)[0]
