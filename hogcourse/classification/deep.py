"""Features borrowed from a neural network. This needs the ``deep`` extra."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._support.progress import progress
from .._support.storage import is_offline
from ..descriptors.preprocessing import centre_square, resize
from ..images import ImageSource, load_image
from .transformers import PictureFeatures

MODEL = "facebook/dinov2-small"

# What the network's makers subtracted from red, green and blue, and then divided them by.
MEAN = np.array([0.485, 0.456, 0.406], dtype=np.float32)
DEVIATION = np.array([0.229, 0.224, 0.225], dtype=np.float32)


def network_input(image: ImageSource) -> np.ndarray:
    """Prepare a picture as DINOv2 expects it: the middle 224 of 256 pixels, ``(3, 224, 224)``."""
    middle = resize(centre_square(load_image(image)), 256)[16:-16, 16:-16]
    return ((middle / np.float32(255) - MEAN) / DEVIATION).transpose(2, 0, 1)


@functools.cache
def load_network(name: str) -> Any:
    """Load a network from the Hugging Face cache; the first use downloads it, unless offline."""
    try:
        with progress("Loading the network"):
            import torch  # transformers imports without it, and fails later

            network = _read_or_download(name)
    except ImportError as error:
        raise ImportError(
            'The "deep" recipe needs PyTorch and Transformers. In a notebook, run '
            "`%pip install torch transformers`; in a terminal, the same without the %."
        ) from error
    except OSError as error:
        remedy = "unset HOGCOURSE_OFFLINE" if is_offline() else "check your connection"
        raise ValueError(
            f"The network {name} is not on this computer and was not downloaded; {remedy}."
        ) from error
    # 16-bit floats are over twice as quick on a processor that has them, and slow on any other.
    has_16_bits = getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)()
    return network.to(torch.bfloat16) if has_16_bits else network


def _read_or_download(name: str) -> Any:
    from transformers import AutoModel
    from transformers.utils import logging

    # The library's bars are widgets, which break in a saved notebook. Only a download shows them.
    had_bars = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        return AutoModel.from_pretrained(name, local_files_only=True, use_safetensors=True)
    except OSError:
        if is_offline():
            raise
    finally:
        if had_bars:
            logging.enable_progress_bar()
    return AutoModel.from_pretrained(name, use_safetensors=True)


def why_unavailable() -> str:
    """What stands in the way of using the network, or an empty string if nothing does."""
    try:
        load_network(MODEL)
    except (ImportError, ValueError) as error:
        return str(error)
    return ""


class DeepFeatures(PictureFeatures):
    """The 384 numbers with which DINOv2 (Oquab et al., 2023) sums a picture up.

    Parameters
    ----------
    model : str
        A DINOv2 network's name on the Hugging Face Hub, or its folder.
    """

    def __init__(self, model: str = MODEL) -> None:
        self.model = model

    def describe(self, image: ImageSource) -> np.ndarray:
        """Run the network on one picture. Its weights stay as they are."""
        network = load_network(self.model)
        import torch

        batch_of_one = torch.from_numpy(network_input(image))[None].to(network.dtype)
        with torch.inference_mode():
            return network(batch_of_one).pooler_output[0].float().numpy()

    def transform(self, X: Sequence[ImageSource]) -> np.ndarray:
        """Describe a sequence of pictures, one to a core."""
        load_network(self.model)
        import torch

        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            return super().transform(X)
        finally:
            torch.set_num_threads(threads)
