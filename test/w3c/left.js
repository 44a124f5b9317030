export const LEFT = {};
