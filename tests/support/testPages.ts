import { fromRoot } from '../../sandbox/paths'

/** For the `pages` of a site that runs released clients in place of the examples. */
export const testPages = fromRoot('tests/support/pages')
