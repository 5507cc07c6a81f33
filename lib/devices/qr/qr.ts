export { createAccountsReader } from './accounts'
export { findCode, readPicture } from './pictures'
export { createRequest } from './request'
