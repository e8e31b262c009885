"""Every figure of the course, written to a folder with captions and a manifest."""
