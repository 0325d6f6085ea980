/** How many turns a search gives at first: several screens of them. */
export const SEARCH_PAGE = 50;
