"""The orders of a simultaneous round: `writing` checks them, and `resolution` carries them out."""
