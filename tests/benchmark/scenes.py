"""What the rows of more than one app ask of the world."""

from rolls.operations import rolling


def knight(world):
    return world.knight.pk


def party(world):
    return [each.pk for each in world.knights]


def stat(world):
    return world.stat()


def named(title):
    return lambda world: world.name(title)


def rolled(stat="Sword", modifier=0, *, until=lambda fact: True, secret=False):
    """The number of a fresh roll by the knight, made again `until` it is the kind wanted."""

    def roll(world):
        actor = world.gm if secret else world.player
        while True:
            entry = rolling.roll(actor, world.knight, stat, modifier, secret=secret)
            if until(entry.fact):
                return entry.number

    return roll
