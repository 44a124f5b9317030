/** What to do once the running test file has finished. The latest is done first. */
export const cleanUps = [];
