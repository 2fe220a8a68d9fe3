// Why the Laws refuse something. Every refusal names the field at fault.

export class Refusal extends Error {
  /** @param {string} field @param {string} key Of the catalogue's refusals.
   * @param {Record<string, unknown>} values */
  constructor(field, key, values = {}) {
    super(`${field}: ${key}`);
    this.field = field;
    this.fact = { key, ...values };
  }
}

/** No board can stand like this. */
export class ImpossiblePosition extends Refusal {}
