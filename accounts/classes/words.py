"""What pupils' usernames and passwords are made of: easy to spell, and harmless in any order.

No word is a common first name, or speaks of looks, size or colour.
"""


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


ADJECTIVES = _words(
    """
    Agile Alert Amazing Arctic Bold Brave Bright Calm Careful Cheery Cosmic Curious Daring Eager
    Epic Fearless Friendly Gentle Glad Grand Happy Helpful Heroic Honest Jolly Keen Kind Lively
    Loyal Lucky Lunar Magic Mighty Nimble Polite Proud Quick Rapid Ready Solar Speedy Steady Super
    Swift Trusty Witty Zesty Zippy
    """
)
ANIMALS = _words(
    """
    Alpaca Badger Bison Cheetah Condor Cricket Dolphin Dragon Eagle Elk Emu Falcon Finch Gazelle
    Gecko Giraffe Hawk Hedgehog Heron Ibex Iguana Jaguar Kestrel Koala Lion Llama Lynx Meerkat
    Moose Narwhal Newt Ocelot Octopus Osprey Otter Owl Parrot Pelican Penguin Puffin Puma Rabbit
    Seal Swan Tiger Toucan Turtle Wombat
    """
)
# No two sound alike, so that a teacher can read a password out.
THINGS = _words(
    """
    acorn ant apple arrow atlas badge barn basil bat bead bed bell belt bench bike bird boat book
    boot brick brush bus cabin cake camel cap car card cat chair chalk cliff clock cloud coat coin
    comet cook coral corn crab crown cub cup desk dish dog door dove dream drum duck dune egg elf
    farm fence fern field film fish flag flute foam fog fork fort fox frog game gem gift glass
    globe glove goat gold grape grass hall harp hat hen hill hive honey house hut ice igloo ink
    jam jar jeep jet kayak king kit kite lake lamp lane leaf lemon lime lock log mango map maple
    mask mat milk mint mitt moon moss moth mouse mud mug music nest net note oak oat ocean olive
    opal page paint palm pan paper park pasta path pen piano pilot pine pizza plant plate plum
    pond pony pool quilt quiz radio raft rice ring river robot rock roof room rug salad salt sand
    scarf shed shell ship shop silk skate sky sled slide snail snow soap sock sofa song soup spoon
    stamp star step stone storm swing table tent tile toast torch tower town train tree truck
    tulip van vase wagon wall watch water wheel wind wing wolf wood wool yard zebra zoo
    """
)
# Without 0 and 1, which pass for letters, or the numbers that are slurs and playground jokes.
NUMBERS = tuple(
    number
    for number in (f"{tens}{units}" for tens in range(2, 10) for units in range(2, 10))
    if number not in {"28", "67", "69", "88"}
)
