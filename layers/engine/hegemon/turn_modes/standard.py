"""As daily, but the next round starts as soon as all have played."""

from hegemon.draft import Draft
from hegemon.turn_modes.daily import Daily


class Standard(Daily):
    def early_start(self, draft: Draft) -> int:
        return draft.now
