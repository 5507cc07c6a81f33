/** @deprecated Requests follow their proposals in every commit. This only asks the Safe again about finished signatures. */
export { deliverSignatures as advanceRequests } from './deliverSignature'
