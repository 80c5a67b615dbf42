"""The rules of the board: armies, battles, cards, characters and how a game is won."""
