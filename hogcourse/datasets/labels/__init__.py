"""Photos with boxes, in the files that labelling tools write.

Read `photos` (the result) and `reading` first, then the steps: `formats`, `locating`, `splits`,
`pairing` and `placing`. `drawn` saves a learner's own boxes. One rule holds throughout: a file is
used rightly or named in a note, and a field that changes a box's meaning is applied or refused.
"""
