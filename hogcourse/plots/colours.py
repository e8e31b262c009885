"""The course's colours: Okabe and Ito's, which stay distinct with colour blindness."""

BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
SKY, PINK, YELLOW, GREY = "#56B4E9", "#CC79A7", "#F0E442", "#8A8F98"

NAMED = {
    "blue": BLUE,
    "orange": ORANGE,
    "green": GREEN,
    "red": RED,
    "sky": SKY,
    "pink": PINK,
    "yellow": YELLOW,
    "grey": GREY,
    "white": "#FFFFFF",
    "black": "#000000",
}
"""The names by which an explorer's marks ask for them."""

CHANNELS = {
    "RGB": {"red": RED, "green": GREEN, "blue": BLUE},
    "HSV": {"hue": PINK, "saturation": ORANGE, "value": GREY},
}
"""Each colour space's channels, and the colours that their histograms are drawn in."""
