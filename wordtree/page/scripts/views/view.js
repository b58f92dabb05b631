/** What every view is given. A view is a function from this to its element. */

/** @import { Library } from "../files/library.js" */
/** @import { Strategy } from "../game/strategy.js" */
/** @import { Address } from "../ui/address.js" */

/**
 * @typedef {object} Context
 * @property {Library} library
 * @property {Address} address
 * @property {boolean} isRevisit The page wrote this address, and Back or a reload has led to it.
 * @property {(change: Partial<Address>) => void} remember Put the view's state in the address.
 * @property {AbortSignal} signal It fires when the view is left.
 */

/** @typedef {Context & {strategy: Strategy}} StrategyContext */

export {};
