"""As daily, but the next round starts as soon as all have played."""

from hegemon.turn_modes.daily import Daily


class Standard(Daily):
    ends_early = True
