# The words under zh/ and en/ are known on every site. A preset says which personal things the desk
# supplies and repairs, which categories need no location, and which rooms are shared, not part of a home.
estate:
  supplied: []
  placeless: [accounts]
  shared_rooms: []
campus:
  supplied: []
  placeless: [accounts]
  shared_rooms: [kitchen, 厨房]
office:
  supplied: [laptop]
  placeless: [accounts, it]
  shared_rooms: [kitchen, bathroom, living room, 厨房, 卫生间, 餐厅]
