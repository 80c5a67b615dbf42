/** @type {{name: string, about: string, options: Partial<Options>, seats?: number}[]} */
export const PRESETS = [
  {
    name: "Classic",
    about: "Cards that rise in value. A new round once all have played.",
    options: { cards: "progressive" },
  },
  {
    name: "Among friends",
    about: "By invitation, seat by seat, and fine from one house.",
    options: { cards: "progressive", turns: "sequential", private: true, same_ip: true },
  },
  {
    name: "One a day",
    about: "A turn each day, whenever it suits. Income is paid as each round starts.",
    options: { cards: "fixed", turns: "daily", aanr: true, boot_after: 5 },
  },
  {
    name: "Cloak and dagger",
    about: "Fog, hidden names and a blind opening.",
    options: { cards: "type1", fog: true, anonymous: true, masa: true },
  },
  {
    name: "Allies",
    about: "Two against two, with free movement behind the lines.",
    options: { cards: "fixed", team_size: 2, unlimited_fortify: true },
    seats: 4,
  },
  {
    name: "Mayhem",
    about: "Heroes, wings, revolutions and exploding cards.",
    options: {
      cards: "type4",
      card_effect: "confusion",
      characters: ["hero", "flag", "wings", "captain"],
      revolution: true,
      capital_bonus: true,
    },
  },
];
