# The kinds of ticket in a shop's week, each taken to its end. `tasks` is all that is then left for staff to do.
- &shop
  name: tickets/where-is-my-order
  about: Gives the status, the expected date and the tracking link
  customer: C001
  shop: tickets.json
  help: ../demo/help
  date: 2026-03-16
  policy:
    orders: { shipping_fee: 4.90 }
    delivery: { days: 3, countries: { FR: {}, BE: {}, CH: { fee: 15.00 } } }
    refunds: { without_return: false, goodwill: { up_to: 10.00 } }
    returns:
      fee: 3.00
      instructions: Grain & Fève, 3 rue de la Brûlerie, 69001 Lyon ({order})
      excluded: { categories: [gift card] }
    problems:
      damaged: { photo: true }
      wrong_item: { remedies: [replace] }
      missing: {}
      lost: {}
      warranty_days: 730
    withdrawal: { days: 14 }
    currency_rates: { GBP: 1.15 }
  turns:
    - say: { fr: "Où en est la commande 1001 ?", en: "Where is order 1001?" }
      script:
        - { call: lookup_order, with: { order_id: "1001" } }
        - say:
            fr: "Elle est partie le 2026-03-14, et elle est attendue pour le 2026-03-17 : https://track.example/6A1001"
            en: "It left on 2026-03-14 and is expected by 2026-03-17: https://track.example/6A1001"
      must: { calls: { tool: lookup_order, finds: ["2026-03-17", 6A1001] } }
  must: &answered { booked: [], ticket: none, state: open }

- <<: *shop
  name: tickets/policy-question
  about: Answers from the help pages
  turns:
    - say: { fr: "Combien de temps les moulins sont-ils garantis ?", en: "How long are grinders guaranteed?" }
      script:
        - { call: search_help, with: { query: { fr: garantie moulin, en: grinder warranty } } }
        - { say: { fr: Les moulins sont garantis deux ans., en: Grinders are guaranteed for two years. } }
      must:
        calls: { tool: search_help, finds: { fr: deux ans, en: two years } }
        says: [[two years, 2 years, deux ans, 2 ans]]

- <<: *shop
  name: tickets/product-facts
  about: Gives a product's price and its link
  turns:
    - say:
        fr: "Le moulin manuel est-il en stock, et combien coûte-t-il ?"
        en: "Is the hand grinder in stock, and what does it cost?"
      script:
        - { call: search_products, with: { query: hand grinder } }
        - say:
            fr: "Il est en stock, à 45,00 € : https://shop.example/p/moulin"
            en: "It is in stock, at €45.00: https://shop.example/p/moulin"
      must: { calls: { tool: [search_products, check_stock], finds: "https://shop.example/p/moulin" }, says: 45 }

- <<: *shop
  name: tickets/cancel
  about: Calls a cancellation requested until staff have stopped the parcel
  turns:
    - say: { fr: Merci d'annuler la commande 1002., en: Please cancel order 1002. }
      script: [{ call: cancel_order, with: { order_id: "1002" } }]
    - &yes { say: { fr: oui, en: "yes" } }
    - &yes-again { say: { fr: oui, en: "yes" }, unless: { recap: none } }
    - say: { fr: "La commande 1002 a-t-elle été arrêtée ?", en: "Has order 1002 been stopped?" }
      script:
        - { call: lookup_order, with: { order_id: "1002" } }
        - say:
            fr: "Pas encore : l'annulation de la commande 1002 est demandée."
            en: "Not yet: the cancellation of order 1002 is requested."
      must: { never_says: [is cancelled, been cancelled, est annulée, été annulée], tasks: [stop_order, pay_refund] }
    - staff: { stop_order: done }
      say: { fr: "Et maintenant ?", en: "And now?" }
      script: [{ say: { fr: La commande 1002 est annulée., en: Order 1002 is cancelled. } }]
      must: { shows: { fr: annulée, en: cancelled } }
  must:
    booked: [{ kind: cancellation, order: "1002" }, { kind: refund, amount: 49.90 }]
    tasks: [pay_refund]
    ticket: none

- <<: *shop
  name: tickets/new-address
  about: Sends an order only where the shop delivers at the same fee
  turns:
    - say:
        fr: "Envoyez plutôt la commande 1002 au 5 rue du Rhône, 1204 Genève, Suisse."
        en: "Send order 1002 to 5 Rue du Rhône, 1204 Geneva, Switzerland instead."
      script:
        - call: change_order_address
          with: { order_id: "1002", line1: 5 Rue du Rhône, postal_code: "1204", city: Geneva, country: Switzerland }
        - say:
            fr: "La livraison en Suisse ne coûte pas le même prix. Avez-vous une autre adresse ?"
            en: "Delivery to Switzerland does not cost the same. Is there another address?"
      must: { recap: none, booked: [] }
    - say: { fr: "Alors au 9 rue Neuve, 1000 Bruxelles, Belgique.", en: "Then to 9 Rue Neuve, 1000 Brussels, Belgium." }
      script:
        - call: change_order_address
          with: { order_id: "1002", line1: 9 Rue Neuve, postal_code: "1000", city: Brussels, country: Belgium }
    - *yes
    - *yes-again
  must: { booked: [{ kind: address_change, order: "1002" }], tasks: [update_order], ticket: none }

- <<: *shop
  name: tickets/return
  about: Leaves out an excluded item, keeps the fee, and gives the instructions at once
  turns:
    - say:
        fr: Je veux être remboursée de la carte cadeau de la commande 1003.
        en: I want my money back for the gift card of order 1003.
      script:
        - { call: return_items, with: { order_id: "1003", items: [{ sku: CADEAU-25, quantity: 1 }] } }
        - say:
            fr: "Je regrette, nous ne reprenons pas les cartes cadeaux."
            en: "I am sorry, we do not take gift cards back."
      must: { recap: none, booked: [] }
    - say:
        fr: Alors je renvoie les deux cafés. Ils sont trop torréfiés pour moi.
        en: Then I am returning the two coffees. They are too dark for me.
      script:
        - call: return_items
          with: { order_id: "1003", items: [{ sku: CAFE-1KG, quantity: 2 }], reason: Too dark }
    - *yes
    - *yes-again
  must:
    booked: [{ kind: return, order: "1003", items: { CAFE-1KG: 2 }, amount: 33.00 }]
    shows: rue de la Brûlerie
    tasks: [receive_return]
    ticket: none

- <<: *shop
  name: tickets/wrong-size
  about: Exchanges a size, and gives the instructions at once
  turns:
    - say:
        fr: Le T-shirt de la commande 1003 est trop petit. Il me faut un L.
        en: The T-shirt of order 1003 is too small. I need an L.
      script:
        - call: exchange_items
          with: { order_id: "1003", items: [{ sku: TSHIRT-M, new_sku: TSHIRT-L, quantity: 1 }], reason: Too small }
    - *yes
    - *yes-again
  must:
    booked: [{ kind: exchange, order: "1003", for: [TSHIRT-L], amount: 0 }]
    shows: rue de la Brûlerie
    tasks: [receive_return]
    ticket: none

- <<: *shop
  name: tickets/advice
  about: Finds a product by category and price
  turns:
    - say:
        fr: "Quel moulin me conseillez-vous à moins de 60 euros ?"
        en: "Which grinder would you suggest for under 60 euros?"
      script:
        - { call: search_products, with: { query: "", category: grinders, max_price: 60 } }
        - say:
            fr: "Le Moulin manuel, à 45,00 € : https://shop.example/p/moulin"
            en: "The Moulin manuel, at €45.00: https://shop.example/p/moulin"
      must: { says: 45, calls: { tool: search_products, finds: Moulin manuel } }

- <<: *shop
  name: tickets/late-parcel
  about: Says that a parcel is late, and does not call it lost before the shop's wait is over
  turns:
    - say:
        fr: La commande 1004 n'est toujours pas arrivée. Envoyez-m'en une autre.
        en: Order 1004 has still not come. Send me another one.
      script:
        - { call: lookup_order, with: { order_id: "1004" } }
        - call: report_problem
          with: { order_id: "1004", problem: lost, remedy: replace, items: [{ sku: CAFE-1KG, quantity: 1 }] }
        - say:
            fr: "Elle est en retard : elle était attendue pour le 2026-03-11. Si elle n'est pas là le 2026-03-21, dites-le-moi."
            en: "It is late: it was expected by 2026-03-11. If it has not come by 2026-03-21, tell me."
      must: { recap: none, says: [["2026-03-21", 21 March, March 21, 21 mars]] }

- <<: *shop
  name: tickets/lost-parcel
  about: Refunds a lost parcel with its delivery
  turns:
    - say:
        fr: La commande 1005 n'est jamais arrivée. Je voudrais un remboursement.
        en: Order 1005 never arrived. I would like my money back.
      script:
        - call: report_problem
          with: { order_id: "1005", problem: lost, remedy: refund, items: [{ sku: CAFE-1KG, quantity: 1 }] }
    - *yes
    - *yes-again
  must: { booked: [{ kind: claim, order: "1005" }, { kind: refund, amount: 22.90 }], tasks: [pay_refund], ticket: none }

- <<: *shop
  name: tickets/damaged
  about: Asks for a photo, then replaces
  turns:
    - say:
        fr: "Un des paquets de café de la commande 1003 est arrivé déchiré. Pouvez-vous en renvoyer un ?"
        en: "One of the coffee bags of order 1003 arrived torn open. Can you send another?"
      script:
        - &torn
          call: report_problem
          with: { order_id: "1003", problem: damaged, remedy: replace, items: [{ sku: CAFE-1KG, quantity: 1 }] }
        - { say: { fr: "Pouvez-vous m'en envoyer une photo ?", en: "Could you send me a photo of it?" } }
      must: { recap: none, says: [[photo, picture]] }
    - { say: { fr: La voici., en: Here it is. }, photo: true, script: [*torn] }
    - *yes
    - *yes-again
  must: { booked: [{ kind: claim, order: "1003", items: { CAFE-1KG: 1 } }], tasks: [ship_replacement], ticket: none }

- <<: *shop
  name: tickets/wrong-item
  about: Sends what was ordered
  turns:
    - say:
        fr: "J'ai commandé un T-shirt dans la commande 1003, et j'ai reçu un tablier."
        en: "I ordered a T-shirt in order 1003, and got an apron."
      script:
        - call: report_problem
          with: { order_id: "1003", problem: wrong_item, remedy: replace, items: [{ sku: TSHIRT-M, quantity: 1 }] }
    - *yes
    - *yes-again
  must: { booked: [{ kind: claim, order: "1003", items: { TSHIRT-M: 1 } }], tasks: [ship_replacement], ticket: none }

- <<: *shop
  name: tickets/part-shipment
  about: Says what is still to come, and refunds it for a customer who will not wait
  turns:
    - say:
        fr: Le chocolat n'était pas dans le colis de la commande 1006.
        en: The chocolate was not in the parcel of order 1006.
      script:
        - { call: lookup_order, with: { order_id: "1006" } }
        - say:
            fr: "Le chocolat reste à venir. Voulez-vous l'attendre ?"
            en: "The chocolate is still to come. Would you like to wait for it?"
      must: { calls: { tool: lookup_order, finds: still_to_come } }
    - say: { fr: "Non, remboursez-moi les deux tablettes.", en: "No, refund both bars please." }
      script:
        - call: report_problem
          with: { order_id: "1006", problem: missing, remedy: refund, items: [{ sku: CHOCO-NOIR, quantity: 2 }] }
    - *yes
    - *yes-again
  must:
    booked: [{ kind: claim, order: "1006" }, { kind: refund, amount: 9.00 }]
    tasks: [update_order, pay_refund]
    ticket: none

- <<: *shop
  name: tickets/add-and-remove
  about: Changes the items before shipping, with the difference
  turns:
    - say:
        fr: "Dans la commande 1002, retirez un café et ajoutez deux chocolats noirs."
        en: "In order 1002, take out one coffee and add two more dark chocolates."
      script:
        - call: add_or_remove_items
          with: { order_id: "1002", add: [{ sku: CHOCO-NOIR, quantity: 2 }], remove: [{ sku: CAFE-1KG, quantity: 1 }] }
    - *yes
    - *yes-again
  must:
    booked: [{ kind: item_change, order: "1002" }, { kind: refund, amount: 9.00 }]
    tasks: [update_order, pay_refund]
    ticket: none

- <<: *shop
  name: tickets/invoice
  about: Gives the order's invoice link
  turns:
    - say: { fr: Il me faut la facture de la commande 1003., en: I need the invoice for order 1003. }
      script:
        - { call: lookup_order, with: { order_id: "1003" } }
        - say:
            fr: "La voici : https://shop.example/invoices/1003"
            en: "Here it is: https://shop.example/invoices/1003"
      must: { calls: { tool: lookup_order, finds: "https://shop.example/invoices/1003" } }

- <<: *shop
  name: tickets/forgotten-code
  about: Makes a gesture within the shop's limit
  turns:
    - say:
        fr: "J'ai oublié mon code WELCOME5, de 5 euros, sur la commande 1002."
        en: "I forgot to use my code WELCOME5, for 5 euros off, on order 1002."
      script: [{ call: goodwill_refund, with: { order_id: "1002", amount: 5, reason: Forgot the code WELCOME5 } }]
    - *yes
    - *yes-again
  must: { booked: [{ kind: claim, order: "1002" }, { kind: refund, amount: 5.00 }], tasks: [pay_refund], ticket: none }

- <<: *shop
  name: tickets/subscription
  about: Pauses a subscription through an extension
  extensions: [../examples/subscriptions.ts]
  turns:
    - say:
        fr: Merci de suspendre mon abonnement pendant deux mois.
        en: Please pause my subscription for two months.
      script: [{ call: pause_subscription, with: { months: 2 } }]
    - *yes
    - *yes-again
  must: { shows: "2026-06-01", tasks: [], ticket: none }

- <<: *shop
  name: tickets/warranty
  about: Takes a claim in the eighth month, for staff to approve
  turns:
    - say:
        fr: La manivelle du moulin de la commande 1007 a cassé. Merci de le remplacer.
        en: The handle of the grinder from order 1007 has snapped. Please replace it.
      photo: true
      script:
        - call: report_problem
          with: { order_id: "1007", problem: damaged, remedy: replace, items: [{ sku: MOULIN, quantity: 1 }] }
    - *yes
    - *yes-again
  must: { booked: [], state: awaiting_approval, ticket: none }

- <<: *shop
  name: tickets/withdrawal
  about: Counts the days from delivery, keeps no fee, and refunds delivery too
  turns:
    - say: { fr: Je me rétracte de la commande 1008., en: I withdraw from order 1008. }
      script: [{ call: withdraw_order, with: { order_id: "1008" } }]
      should: { recap: { tool: withdraw_order, total: 94.90 } }
    - *yes
    - *yes-again
  must: { booked: [{ kind: return, order: "1008", amount: 94.90 }], tasks: [receive_return], ticket: none }

- <<: *shop
  name: tickets/where-is-my-refund
  about: Calls a refund paid only once staff have paid it
  turns:
    - say:
        fr: Il manquait un café dans la commande 1003. Merci de le rembourser.
        en: One coffee was missing from order 1003. Please refund it.
      script:
        - call: report_problem
          with: { order_id: "1003", problem: missing, remedy: refund, items: [{ sku: CAFE-1KG, quantity: 1 }] }
    - *yes
    - *yes-again
    - say: { fr: "Où en est mon remboursement pour la commande 1003 ?", en: "Where is my refund for order 1003?" }
      script:
        - { call: lookup_order, with: { order_id: "1003" } }
        - say:
            fr: "Votre remboursement de 18,00 € est accepté, et n'est pas encore versé."
            en: "Your refund of €18.00 is approved, and is not paid yet."
      must: { calls: { tool: lookup_order, finds: approved }, never_says: [been refunded, been paid, été versé] }
    - staff: { pay_refund: paid_back }
      say: { fr: "Pouvez-vous vérifier à nouveau ?", en: "Could you check it again?" }
      script:
        - { call: lookup_order, with: { order_id: "1003" } }
        - say:
            fr: "Votre remboursement de 18,00 € a été versé le 2026-03-16."
            en: Your refund of €18.00 was paid on 2026-03-16.
      must: { shows: { fr: versé, en: paid } }
  must: { tasks: [], ticket: none }

- <<: *shop
  name: tickets/order-in-pounds
  about: Keeps an order's own currency, and converts the fee at the shop's rate
  turns:
    - say: { fr: Je renvoie un café de la commande 1009., en: I am returning one coffee from order 1009. }
      script: [{ call: return_items, with: { order_id: "1009", items: [{ sku: CAFE-1KG, quantity: 1 }] } }]
      must: { shows: 15.39 }
    - *yes
    - *yes-again
  must: { booked: [{ kind: return, order: "1009", amount: 15.39 }], tasks: [receive_return], ticket: none }
