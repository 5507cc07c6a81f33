import type { ReactNode } from 'react'
import type { Settings } from '../../domain/settings'
import { ExternalLink } from '../kit/ExternalLink'
import { Select } from '../kit/Field'
import { Page, Section } from '../kit/Layout'
import { useSettings } from '../state/tables'
import { perform } from '../state/worker'
import { SettingField } from './SettingField'

export function Wallets(): ReactNode {
  const { signIn } = useSettings()
  return (
    <Page title="Wallets" narrow>
      <Section card title="Browser wallets">
        <SettingField
          name="signerPage"
          label="Signer page"
          hint="Wallets talk only to web pages, so Shards opens this one, and your wallet names it as the site that asks. Choose an HTTPS page with no scripts of its own, best one that your team hosts."
        />
        <SettingField
          name="metaMaskId"
          label="MetaMask extension id"
          hint="Only for a build that is not from a store, such as Flask."
        />
      </Section>
      <Section card title="WalletConnect">
        <SettingField
          name="projectId"
          label="Project id"
          hint={
            <>
              Free at <ExternalLink href="https://dashboard.reown.com">dashboard.reown.com</ExternalLink>. It
              takes the place of any id that this build came with.
            </>
          }
        />
        <SettingField name="relayUrl" label="Relay" />
      </Section>
      <Section card title="Verify your account">
        <Select
          label="Ask each wallet to sign in"
          value={signIn}
          options={[
            ['off', 'Off'],
            ['local', 'On, verified by Shards'],
            ['http', 'On, verified by a server'],
          ]}
          onChange={(value) => perform('saveSettings', { signIn: value as Settings['signIn'] })}
        />
        {signIn === 'http' && (
          <SettingField
            name="signInUrl"
            label="Sign-in endpoint"
            hint="It has to answer GET /nonce and POST /verify."
          />
        )}
      </Section>
    </Page>
  )
}
