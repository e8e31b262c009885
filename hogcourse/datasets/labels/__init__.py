"""Photos with boxes, in the files that labelling tools write."""
