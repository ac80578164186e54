// What the game's fixed things are called. Cards and tags get their names from the pack.

import { count, language, say } from "../../kit/words.js";

export const POWERS = {
  china: say("China", "Chine"),
  europe: "Europe",
  majority_world: say("Majority World", "Monde majoritaire"),
  united_states: say("United States", "États-Unis"),
};

export const INITIALS = {
  china: "CN",
  europe: "EU",
  majority_world: say("MW", "MM"),
  united_states: "USA",
};

export const PHASES = {
  set_up: say("Set-up", "Mise en place"),
  global: say("Global phase", "Phase mondiale"),
  local: say("Local phase", "Phase locale"),
  emissions: say("Emissions", "Émissions"),
  crisis: say("Crises", "Crises"),
  growth: say("Growth", "Croissance"),
};

export const ENDINGS = {
  drawdown: say("Drawdown!", "Neutralité carbone !"),
  temperature: say("Too hot", "Trop chaud"),
  communities: say("Too many communities in crisis", "Trop de communautés en crise"),
  time: say("Out of time", "Trop tard"),
};

export const TRACKS = {
  weather_systems: say("Weather systems", "Systèmes météo"),
  desertification: say("Desertification", "Désertification"),
  amazon_dieback: say("Amazon dieback", "Amazonie"),
  arctic_sea_ice: say("Arctic sea ice", "Banquise arctique"),
  permafrost: say("Permafrost", "Pergélisol"),
  ocean_acidification: say("Ocean acidification", "Océans acides"),
};

export const COUNTS = {
  demand: say("energy demand", "demande d’énergie"),
  dirty_energy: say("dirty energy", "énergie polluante"),
  clean_energy: say("clean energy", "énergie propre"),
  transport: say("transport", "transports"),
  industry: say("industry", "industrie"),
  agriculture: "agriculture",
  buildings: say("buildings", "bâtiments"),
  fuel_extraction: say("fuel extraction", "extraction"),
  waste: say("waste", "déchets"),
  any_emission: say("any emission", "émission au choix"),
  social: say("social resilience", "résilience sociale"),
  ecological: say("ecological resilience", "résilience écologique"),
  infrastructure: say("infrastructure resilience", "résilience des infrastructures"),
  any_resilience: say("any resilience", "résilience au choix"),
  communities_in_crisis: say("communities in crisis", "communautés en crise"),
  shelter: say("shelter", "abris"),
  extra_uses: say("extra uses", "utilisations bonus"),
  trees: say("trees", "arbres"),
  oceans: say("oceans", "océans"),
  air_capture: say("air capture", "captage"),
  recent_emissions: say("recent emissions", "émissions récentes"),
  thermometer: say("thermometer cubes", "cubes du thermomètre"),
  face_down_crises: say("face-down crises", "crises face cachée"),
  cards: say("cards", "cartes"),
  reveal: say("crises turned up", "crises retournées"),
};

const DECIMALS = new Intl.NumberFormat(language, { minimumFractionDigits: 1, maximumFractionDigits: 2 });

export function degrees(temperature) {
  return `${DECIMALS.format(temperature)}\u00a0°C`;
}

/** What ties cubes to degrees. */
export function bandSize({ cubes_in_band: size }, { thermometer: { step } }) {
  const [cubes, rise] = [count(size, "cube", "cube"), degrees(step)];
  return say(
    `A band of the thermometer holds ${cubes}, and adds ${rise} once it is full.`,
    `Un palier du thermomètre compte ${cubes}, et ajoute ${rise} une fois plein.`,
  );
}

export function signed(number) {
  return number < 0 ? `−${-number}` : `+${number}`;
}

/** Parts of a label for a screen reader, without those that do not apply. */
export function phrase(...parts) {
  return parts.flat().filter(Boolean).join(", ");
}
