import { AppHost } from '../../lib/ui/shell/AppHost'
import { mount } from '../../lib/ui/shell/mount'

mount(<AppHost />)
