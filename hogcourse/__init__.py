"""Reference implementations for a course on Histograms of Oriented Gradients.

Names load on first use, so ``import hogcourse`` costs almost nothing.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
