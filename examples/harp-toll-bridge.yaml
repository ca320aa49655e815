# Kobolds and their hired ogre hold a bridge against four travellers.
format: 1
ruleset: harp
sides:
  travellers: [athan, guard, cleric, mage]
  toll_keepers:
    - {like: kobold, count: 2}
    - kobold_archer
    - ogre
