from skimage.color import rgb2yiq
from skimage.transform import downscale_local_mean


def make_grey(image):
    return rgb2yiq(1.0 * image)[..., 0]


def halve(grey):
    return downscale_local_mean(grey, 2)
