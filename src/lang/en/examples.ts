import { type Requests, sentences } from "../requests.ts";

export const examples: Requests["examples"] = {
  track: sentences(`Where has my parcel got to? | Has my order been sent out? | I would like to follow my delivery |
    When is my package due to get here? | Nothing has come and I ordered ten days back | Give me the tracking link |
    What is happening with the thing I bought? | My delivery is running late | How far along is order 4821? | Let me
    see the orders I placed | What is the expected arrival date of my purchase? | Why is it taking so long to come? |
    It has been weeks now | How much longer until mine gets here? | Is my stuff ever going to show up?`),
  cancel: sentences(`Please call off my order | I changed my mind, do not ship it | Cancel order 4821 | I ordered by
    mistake and want to undo it | Is it too late to cancel what I bought? | I no longer want the things I ordered |
    Stop that purchase before it goes out | I bought it twice, drop one of the orders | The cancellation of my
    purchase will not go through`),
  refund: sentences(`Give me my money back | Please refund order 4821 | I would like to be reimbursed | What are the
    steps to claim a refund? | I did not like it and want what I paid back | Pay me back 15 euros for this | Could I
    have a partial refund? | I am asking for compensation`),
  refund_status: sentences(`Has my refund gone through? | I am still waiting for the money you owe me | When does the
    refund reach my bank? | You promised to pay me back and nothing has come | Any word on my reimbursement? | How far
    along is the refund I asked for? | I sent the goods back and have not seen the money | Follow up on my refund`),
  return: sentences(`I would like to send this back | Please send me a return label | It does not fit, so I am
    returning it | Can I swap what I received for another size? | Start a return for order 4821 | I want to exchange
    the item that came | Where do I post the goods that I do not want to keep? | Collect the product and give me a
    different one`),
  change: sentences(`Put one more item in the order I placed | Take a product off my order and keep the rest | I need
    to amend my order | I picked the wrong colour, switch it before it ships | Make it three instead of two in order
    4821 | Can the quantity I ordered still be altered? | I forgot an article, add it to my purchase | I would like to
    delete an article from what I bought | I chose the wrong variant when I ordered`),
  address: sentences(`Send my parcel to a different address | I have moved house | I mistyped the street and house
    number | Update where my order is delivered | Deliver it to my office, not my home | Save a second delivery
    address | The postcode on my order is wrong | My new address is 8 Mill Lane, Leeds | Have it sent to a relative
    instead`),
  problem: sentences(`It arrived broken | The box was crushed and the contents spilled | You sent me the wrong thing |
    One item was missing from the parcel | It says delivered but nobody came | The device I received does not work |
    My package has been lost | The food was mouldy when I opened it | I ordered one kind and got a different one | I
    paid for three and only two were in the box | I got another variety than the one I chose | The packet had been
    opened and half was gone`),
  order: sentences(`I would like to buy two of these | I will take a bag of coffee and a mug | I want to place an
    order | Send me three bars of chocolate | How do I purchase from you? | I am ready to buy | Put a blue shirt in my
    basket | Help me shop for a few articles | One large teapot, please | I wish to get some of your goods`),
  product: sentences(`How much does this one cost? | Is the red one in stock? | What do you sell? | Does it contain
    nuts? | Which model would you recommend for me? | What is it made of? | What sizes and colours does it come in? |
    How do these two models differ? | Is it fragile? | Do you have green tea? | I am looking for a gift | Tell me more
    about this article | Is it safe to use every day? | What are its dimensions and weight? | Something good for dry
    skin | Which one suits a beginner? | Is this brand genuine? | Price list | Running shoes | Vitamins and
    supplements | What are the benefits of this product? | How long does it keep? | I need something for sore joints |
    What can I take to get fitter? | What would help me sleep better? | Show me the range of lamps | Can it be made to
    measure? | Which size should I pick? | How do I know that it is not a fake? | Cotton bed sheets | Olive oil | Face
    cream`),
  question: sentences(`What does shipping cost? | Which countries do you send to? | How many days does delivery
    usually take? | Which ways of paying do you take? | What are your rules on returns? | Under what conditions do you
    give refunds? | Is there a charge for cancelling? | How long is the guarantee? | When are you open? | Do you have
    a physical shop near me? | Can I pay in instalments? | May I pay the driver at the door? | Are there any
    promotions or discount codes? | Do you serve my area? | Which carriers can I choose from? | What happens if a
    parcel is damaged? | Can I try it at home first? | Are you delivering as normal during the holidays? | Can I pick
    it up myself? | Where is your nearest branch? | When is a customer entitled to money back? | Could I spread the
    cost over a few months?`),
  person: sentences(`Let me speak to a real person | Put me through to your staff | I do not want a bot, get me a
    human | Is anybody there who can help? | Please have someone ring me | How do I get hold of customer service? |
    What is your phone number? | I want your manager | Live chat with support`),
  complaint: sentences(`Your service is a disgrace | I wish to make a formal complaint | Nobody ever answers my
    e-mails | I am very unhappy with how I have been treated | You took my money twice | I am going to report your
    company | This is absurd, I have written again and again`),
  account: sentences(`I forgot my password | Close my account | I would like a login of my own | Update the details in
    my profile | Take me off your mailing list | Put me on your mailing list | I need a copy of my invoice | Show me
    last month's bill | My card payment was declined | Something goes wrong when I pay | I cannot log in | Sign-up
    gives me an error | Log me in as a different user | Where can I rate you and leave a comment? | The website is not
    loading | Erase my personal data | I have a question on a payment | My surname is misspelt in your records | Stop
    sending me your mailings | The checkout froze at the bank step`),
  other: sentences(`Hello | Good evening | Thanks, goodbye | Tell me a joke | What will the weather be tomorrow? | Who
    won the match? | Are you hiring? | I would like to become a reseller | Go back to the beginning | What is your
    name? | asdf jkl | Never mind | Write me a poem | What is the capital of Peru? | I propose a business partnership
    | I want to sell my goods on your site`),
};
