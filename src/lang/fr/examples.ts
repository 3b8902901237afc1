import { type Requests, sentences } from "../requests.ts";

export const examples: Requests["examples"] = {
  track: sentences(`Où en est ma commande 5521 ? | Mon canapé devait arriver mardi et toujours rien | Le suivi ne
    bouge plus depuis une semaine | Quand vais-je être livré ? | Pourriez-vous me dire si mes chaussures ont été
    expédiées ? | numéro de suivi svp | Je n'ai pas encore reçu mon colis | C'est pour savoir quand arrive ce que j'ai
    acheté | Ma livraison a du retard`),
  cancel: sentences(`Je renonce à ma commande, ne l'expédiez pas | Merci d'annuler mon achat | J'ai commandé par
    erreur, je n'en veux pas | Est-il encore temps d'annuler la tablette ? | annulation commande 7731 | J'ai trouvé
    moins cher ailleurs, laissez tomber la commande | Supprimez la commande passée en double | Je n'en ai plus besoin,
    arrêtez tout avant l'envoi`),
  refund: sentences(`Rendez-moi ce que j'ai payé | Je demande à être remboursé | Comment obtenir un remboursement pour
    cette crème ? | Pouvez-vous recréditer ma carte de 30 euros ? | Pas d'avoir, je veux récupérer mon argent |
    remboursement svp | Je suis déçue du pull, remboursez-le-moi | Merci de me rendre les frais de port | Vous pouvez
    me rembourser les bougies ?`),
  refund_status: sentences(`Le remboursement n'apparaît pas sur mon relevé | Quand serai-je remboursé ? | J'ai renvoyé
    la veste il y a quinze jours et je n'ai pas revu mon argent | Où en est mon remboursement ? | Le virement promis
    a-t-il été fait ? | Commande annulée lundi, toujours pas recrédité | J'attends encore mes 40 euros | suivi
    remboursement`),
  return: sentences(`Je souhaite vous renvoyer cet article | Il me faut un bon de retour | Le pantalon est trop petit,
    puis-je l'échanger ? | Comment retourner le casque que j'ai reçu ? | Le fauteuil ne me plaît pas, pouvez-vous le
    reprendre ? | Je veux exercer mon droit de rétractation | étiquette retour | Les bottes reçues ne me vont pas`),
  change: sentences(`Retirez un article de ma commande | Je voudrais modifier la quantité commandée | Je me suis
    trompée de taille, mettez du 40 avant l'envoi | Peut-on rajouter un câble à ma commande d'hier ? | Finalement je
    préfère le bleu au noir que j'ai commandé | J'en ai pris un mais il m'en faut deux | Peut-on décaler ma livraison
    à jeudi ? | Mettez-en 3 au lieu de 2 sur la commande 4410`),
  address: sentences(`Livrez plutôt à ma nouvelle adresse | Je me suis trompé de numéro de rue | J'ai déménagé depuis
    ma commande | Pouvez-vous envoyer le colis à mon bureau ? | changer adresse de livraison | Le code postal est faux
    et il manque l'étage | Je serai absent, faites suivre chez mes parents | La commande 3307 doit aller au 8 rue des
    Lilas`),
  problem: sentences(`Ce n'est pas ce que j'avais commandé | L'écran est arrivé fissuré | Il manque les vis du meuble
    | Le colis est indiqué livré mais je n'ai rien | L'aspirateur ne s'allume plus | Les yaourts reçus sont périmés |
    Vous m'avez envoyé du M au lieu du L | La robe a une tache et un trou | Le flacon a coulé dans le carton | Mon
    colis est arrivé tout abîmé | J'en ai payé six et j'en ai reçu quatre`),
  order: sentences(`Je prends deux paquets de thé | Je voudrais acheter une lampe de bureau | Ajoutez le jean en 38 à
    mon panier | Comment passer commande ? | 3 boîtes de vitamines svp | Il me faudrait un chargeur, je peux le
    commander ici ? | Mettez-moi une bouteille d'huile d'olive | Je voudrais recommander la même chose que la dernière
    fois`),
  product: sentences(`Ce manteau existe-t-il en noir ? | Quel est le prix de la table basse ? | Quel ordinateur me
    conseillez-vous pour un étudiant ? | Y a-t-il du lactose dans ces biscuits ? | Le modèle blanc sera-t-il de
    nouveau en stock ? | Vendez-vous des piles ? | Quelles sont les dimensions du lit ? | Ça taille grand ou petit ? |
    Je cherche une crème pour peau sensible | Cette coque est compatible avec mon téléphone ?`),
  question: sentences(`Quels sont les frais de port ? | Sous combien de jours peut-on faire un retour ? | Livrez-vous
    en Belgique ? | Peut-on payer en trois fois ? | Quels sont vos horaires le samedi ? | Avez-vous un code promo ? |
    Quel est le délai de livraison habituel ? | Combien de temps dure la garantie ? | Le retrait en magasin est-il
    possible ? | Quelles sont vos conditions de remboursement ? | Quand commencent les soldes ?`),
  person: sentences(`Passez-moi un conseiller | Je veux parler à quelqu'un de réel | Comment joindre le service
    client ? | Qu'un responsable me rappelle | un humain svp`),
  complaint: sentences(`C'est inadmissible, personne ne me répond | Je souhaite déposer une réclamation | Service nul,
    plus jamais chez vous | Le livreur a été odieux`),
  account: sentences(`J'ai oublié mon mot de passe | Envoyez-moi la facture de ma commande | Je ne veux plus recevoir
    vos mails | Mon paiement ne passe pas | Supprimez mon compte | Où laisser un avis ?`),
  other: sentences(`Salut, ça va ? | Merci, ce sera tout | Quel temps fait-il demain ? | Raconte-moi une blague | Vous
    recrutez ?`),
};
