# Every word is known on every site. A preset says which personal things the desk supplies and
# repairs, and which categories need no location.
estate:
  supplied: []
  placeless: [accounts]
campus:
  supplied: [computer]
  placeless: [accounts]
office:
  supplied: [computer, laptop]
  placeless: [accounts, it]
