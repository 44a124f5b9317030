const api = (id, description, ...tags) => ({ id, name: id.toUpperCase(), description, tags });

/** Nine model-written APIs, few enough that a test can state every concept. */
export const SMALL_CATALOGUE = [
  api("rooms", "Book hotel rooms and compare nightly prices for a trip.", "Hotels", "Travel"),
  api("stay", "Find hotel rooms near a city for a trip, with prices.", "Hotels", "Travel"),
  api("beds", "List hostel beds and hotel rooms with nightly prices.", "hotels", "Hostels"),
  api("wings", "Search flight fares between airports for a trip.", "Flights", "Travel"),
  api("gates", "Track flight delays at airports and gates.", "Flights"),
  api("tunes", "Stream songs and albums by an artist.", "Music"),
  api("words", "Fetch the lyrics of songs by artist or album.", "Music", "Lyrics"),
  api("build", "Compile source code in a sandbox.", "C", "C++", "C#"),
  api("blank", "Returns a random quotation."),
];
