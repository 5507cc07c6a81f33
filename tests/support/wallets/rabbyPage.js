// Rabby's own code, as released. It holds every request while its page is hidden.
import '@rabby-wallet/page-provider'
