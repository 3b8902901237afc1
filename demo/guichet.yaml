# The demo shop's rules. A guichet.yaml in the working folder takes their place.
plain_answers: true

orders:
  free_shipping_from: 60.00

delivery:
  dispatch_days: 2
  days: 6
  countries:
    FR: { fee: 0, days: 3 }
    BE: &abroad { fee: 7.90 }
    DE: *abroad
    ES: *abroad
    IT: *abroad
    NL: *abroad

refunds:
  goodwill: { up_to: 5.00 }

returns:
  within_days: 30
  instructions:
    en: Send the items to Grain & Fève, 3 rue de la Brûlerie, 69001 Lyon, France, with a note that says {order}.
    fr: Renvoyez les articles à Grain & Fève, 3 rue de la Brûlerie, 69001 Lyon, avec un mot indiquant {order}.
    de: Senden Sie die Ware an Grain & Fève, 3 rue de la Brûlerie, 69001 Lyon, Frankreich, mit dem Vermerk {order}.
    es: Envíe los artículos a Grain & Fève, 3 rue de la Brûlerie, 69001 Lyon, Francia, con una nota que diga {order}.
    it: Spedisca gli articoli a Grain & Fève, 3 rue de la Brûlerie, 69001 Lione, Francia, indicando {order}.
    nl: Stuur de artikelen naar Grain & Fève, 3 rue de la Brûlerie, 69001 Lyon, Frankrijk, met vermelding van {order}.
  excluded:
    skus: [TRUFFES]

problems:
  damaged: { photo: true, up_to: 50.00 }
  wrong_item: { photo: true, up_to: 50.00 }
  missing: { up_to: 20.00 }
  lost: { up_to: 30.00 }
  warranty_days: 730

withdrawal:
  days: 14
