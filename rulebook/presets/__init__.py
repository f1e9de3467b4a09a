from rulebook.presets.fifth import FIFTH
from rulebook.presets.gurps import GURPS
from rulebook.presets.sixth import SIXTH

PRESETS = {preset.key: preset for preset in (FIFTH, SIXTH, GURPS)}
