export const canvas = { draw() {} };
