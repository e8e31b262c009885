"""Training, scanning, suppression and scoring for a sliding-window detector."""
