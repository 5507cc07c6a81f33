export { createAccountsReader } from './accounts'
export { createRequest } from './request'
