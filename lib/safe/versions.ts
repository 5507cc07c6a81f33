export const safeVersions = ['1.0.0', '1.1.1', '1.2.0', '1.3.0', '1.4.1', '1.5.0'] as const

export type SafeVersion = (typeof safeVersions)[number]

export const isAtLeast = (version: SafeVersion, least: SafeVersion): boolean =>
  safeVersions.indexOf(version) >= safeVersions.indexOf(least)

/** Before 1.3.0 a failed call never reverts, so with no `safeTxGas` a wallet's gas estimate starves it. */
export const needsSafeTxGas = (version: SafeVersion): boolean => !isAtLeast(version, '1.3.0')
