import { type Requests, sentences } from "../requests.ts";

export const examples: Requests["examples"] = {
  track: sentences(`Where has my order got to? | Has my parcel left the warehouse? | I ordered a jacket last week and
    it still hasn't come | tracking link please | When will my sofa be delivered? | The tracking hasn't updated for
    five days | order 48213 status | Could you kindly let me know how far along my purchase is? | my package not
    arrive yet | Is my stuff coming today? | Which courier has my shipment? | It was due on Tuesday and there is no
    sign of it | What's the expected delivery date for order 7731? | still waiting for my vitamins | I'd like to
    follow my delivery | How much longer until my headphones get here? | Did you send my things already? | Why does my
    order still say processing? | check my order | I paid ten days ago and have received nothing | How can I track my
    package? | My delivery is late | Any update on the desk I bought? | I need it by Friday, will my order make it in
    time? | order eta | The courier was meant to come yesterday and nobody showed up | wher is my oder | I'm trying to
    find out when my item arrives | order 20517 | 73920`),
  cancel: sentences(`Cancel my order | I don't want the boots any more, please don't ship them | I bought this by
    mistake, can you undo it? | How do I cancel a purchase? | stop order 5521 | Is it too late to call off the order I
    placed this morning? | I found it cheaper elsewhere so I no longer need the order | cancellation of order 30418 |
    I ordered twice by accident, delete one of the two orders | please i want cancel the buying | I've changed my
    mind, forget the whole order | It is taking too long, just cancel it and refund me | I would be grateful if you
    could withdraw my order before it is dispatched | My son ordered a console without asking and I need that stopped
    | I can't find the button to cancel the laptop | Don't send it, I don't need it now | scrap my last order | I do
    not wish to go ahead with this purchase | I no longer want what I ordered, and it hasn't shipped | Could someone
    stop the order before it goes out? | need help cancelling an order | cancle it plz | I can't afford it after all
    and want to back out of the purchase`),
  refund: sentences(`I want my money back | Refund order 6620 please | How do I get a refund? | Please reimburse the
    35 euros I paid | The cream did nothing for me and I'd like to be repaid | refund | Can I have the delivery charge
    refunded, since it came late? | give back my money | I would like to request a partial refund for the lamp | Put
    the amount back on my card | I don't want a voucher, I want the cash | Could I be refunded for the shoes? | I
    expect compensation for this order | Not happy with the quality, pay me back | I need help to claim a refund |
    Please credit me the price difference | You owe me 20 for that, send it to my PayPal | i need refund for this
    product | Please reverse the payment | Kindly return my money to my bank account | I paid for express and it was
    slow, so I want that fee back | I was billed twice, please pay one back | refnd pls | Can you refund 15 € on order
    4410?`),
  refund_status: sentences(`Where is my refund? | I returned the coat two weeks ago and haven't been paid back | When
    will the money be back in my account? | refund status | Has my reimbursement been processed? | You said I'd been
    refunded but my bank shows nothing | I cancelled on Monday and the money hasn't come back yet | Any update on the
    refund for order 9184? | still no money back | Did you get my return, and when do I get the credit? | I'd like to
    check on a refund that I asked for last month | refund not received | How much longer will my refund take? | My
    refund has been pending for ten days | Was the repayment sent already? | i send back item but money not come | Can
    I track my refund? | I'm chasing the refund that was approved last week | refund update | When do I get the money
    for the things I sent back? | You collected the bed ten days ago and I haven't been repaid | Is there anything new
    on my compensation? | It's been longer than the five days you promised and my card has not been credited | I want
    to see whether my refund went through | I'd like to check my refund`),
  return: sentences(`I'd like to return these jeans | The dress doesn't fit, how do I send it back? | return label |
    Can I exchange the trainers for a bigger size? | I received the chair but don't like the colour, can you collect
    it? | I want to start a return for order 2290 | Where do I post the things I'm not keeping? | too small, need a
    swap | The monitor isn't for me and it's still in its box, please take it back | how i can give back this product
    | It was a gift and I already have one, can I return it? | Please arrange a pickup for the mattress I'm sending
    back | I tried the shirt on and need a medium instead | Could you email me a returns form for my purchase? |
    exchange please | I want to withdraw from the purchase and ship the goods back to you | These trousers don't fit |
    I'm keeping one pair and the other has to go back | It has arrived, but I'd like to swap it for another colour | I
    need help returning an item | how do i retun this`),
  change: sentences(`Can I add something to the order I just placed? | I chose the wrong size, please make it a large
    before you ship | change my order | Take the cable off order 8852 and send the rest | I ordered one but I need
    three | Could I have the blue one instead of the black I ordered? | How do I edit an order? | I forgot to put
    batteries in my order | Please upgrade my order to express shipping | wrong colour selected, can you fix it | I
    want to modify the items in my purchase | Swap the vanilla for strawberry in my order, if it hasn't left | Can you
    move my delivery to another day? | Remove one product from my order | pls update quantity to 2 on order 4410 | I
    made a mistake in my order and need to correct it | Cancel just the socks and keep everything else | We need four
    rather than two on our order | Could you switch the phone I ordered to the bigger model? | Add one more to order
    6125 | I picked the wrong flavour by mistake and want the other one, it's not sent yet | My order is still being
    prepared, can I alter what's in it? | Replace the rice with pasta in my delivery | need to delete an item from my
    order`),
  address: sentences(`I need to change my delivery address | I typed the wrong house number | Please send it to my
    workplace instead | I've moved and the order is going to my old flat | new shipping address | Can the parcel be
    redirected to a pickup point? | The postcode on order 3307 is incorrect | How do I add another delivery address? |
    Deliver it to 8 Park Road, Leeds, rather than my home | i put wrong adress | I'm away next week, could it go to my
    mother's house? | Update the address that you have on file for me | The street name is misspelt in my confirmation
    | I forgot to give the floor and flat number | It's being shipped to the wrong city, can you correct that? | I am
    having trouble setting my shipping address | How can I edit where my things are sent? | The confirmation shows the
    wrong town | Could you add the door code to my delivery details? | chnage delivery adres`),
  problem: sentences(`The screen was cracked when I opened the box | You sent me the wrong size | One item is missing
    from my parcel | It says delivered but I have nothing | The blender stopped working after two days | arrived
    damaged | The food was past its date and smelled off | I ordered black and got red | There are no screws with the
    wardrobe | The bottle leaked all over the package | My jumper has a hole in it, what can I do? | I paid for four
    and only two were in the box | The speaker won't turn on | This is somebody else's order | product is come broken
    | The courier lost my package | The table has a deep scratch and one leg is bent | The seal was open on the
    tablets I received | faulty charger | My parcel was left outside and got stolen | What came looks nothing like the
    picture | The zip broke the first time I wore it | I paid for ten and got six | The photo shows it left at a door
    that isn't mine | The box had already been opened and the item looks used | My kettle keeps switching itself off |
    The frozen food was warm when it came | wrong item recieved | The parcel arrived crushed | I'd like to report a
    defect in the watch I bought`),
  order: sentences(`I'd like to buy a desk lamp | 2 boxes of green tea please | I'll take the grey hoodie in medium |
    Add a phone case to my basket | How do I place an order? | Can I order three bottles of olive oil? | i want buy
    this | Send me a pack of bandages | I want to purchase some items | One pair of running shoes, size 42 | I'd like
    to order the same as last time | Put me down for two of those | Could you help me buy the oak bookshelf? | I need
    5 ink cartridges | new order please | I'm ready to check out | Get me a dozen eggs and some butter | I would like
    to place an order for a birthday cake | How do I purchase this? | Could you put an order through for me? | I want
    to reorder my usual | ill have the red one in small | I need help buying a few things | want to oder 2 pillows | a
    notebook and two pens`),
  product: sentences(`Is this jacket waterproof? | How much is the standing desk? | Do you have these in size 9? |
    Which laptop would you recommend for a student? | Does the granola contain peanuts? | When will the white one be
    back in stock? | What are the dimensions of the wardrobe? | Do you sell phone chargers? | What's the difference
    between the two models? | Can I take this supplement while pregnant? | wireless earbuds price | Will this case fit
    my tablet? | I'm looking for a present for my father, any ideas? | What fabric is the shirt made of? | Does it
    come in other colours? | How long does the battery last? | Do your shoes run small? | What do you sell? | I need
    advice on a cream for dry skin | Is the sofa cover machine washable? | this one is available? | show me your
    cheapest kettles | Where are the beans grown? | How many capsules are in a bottle? | Does the bed come assembled?
    | Which is better for back pain, firm or soft? | price? | yoga mat | Help me choose a pillow for a stiff neck |
    Have you got anything for a sore throat? | restock date for the green parka | Can I use this serum together with
    retinol? | Suggest a good novel | r these gluten free | Is the rug hard to clean? | How much would three of them
    cost? | Tell me more about this camera | dark chocolate | Do these glasses get scratched easily?`),
  question: sentences(`What payment methods do you take? | Do you deliver to Ireland? | How long does delivery usually
    take? | What is your return policy? | How much do you charge for shipping? | What time do you open on Saturday? |
    Is there a shop near me? | Do you have any discount codes at the moment? | Can I pay in instalments? | How many
    days do I have to return something? | What does the warranty cover? | Is next-day delivery an option? | Can I
    collect in store? | Is there a fee for cancelling an order? | In what cases do you give refunds? | Do you offer
    gift wrapping? | apple pay accepted? | If I order today, when would it arrive? | Is there a student discount? |
    Which carriers do you use? | Will I have to pay customs duties? | Are returns free? | How does the loyalty scheme
    work? | When does the sale start? | shipping options | Do you match other shops' prices? | Is there a minimum
    order? | Can I use a gift card online? | Where are you located? | Do you have a store in Bristol? | Do gift
    vouchers expire? | What's the latest I can order for delivery tomorrow? | Does someone have to sign for
    deliveries? | Do you offer an installation service, and what does it cost? | Do you take old devices in part
    exchange? | delivery cost | How long do refunds normally take? | What happens if something arrives damaged? | Is
    your packaging recyclable? | I'd like to see the ways I can pay | Is it safe to pay on your site? | What are your
    cancellation terms? | do u deliver on sundays | Can I get a better price if I buy in bulk? | My voucher code
    doesn't work | I need your refund policy`),
  person: sentences(`Let me talk to a real person | agent | I need someone from customer service | Can somebody call
    me? | Is there a human I could chat with? | Put me through to your supervisor | How do I contact your support
    team? | This bot isn't helping, I want staff | live chat please | What number can I ring to speak to someone? | i
    want speak with operator | I would prefer to discuss this with one of your colleagues | Is anyone from the team
    available? | transfer me to a representative | What's your phone number? | Is there an email address where I can
    reach you? | I'd rather explain this on a call | need to tlak to somone | At what hours can I reach customer
    support? | I don't want a robot, get me a human`),
  complaint: sentences(`I want to make a complaint | This is the worst shop I have ever used | Nobody answers my
    emails and I'm sick of it | Your driver was extremely rude | I have been charged twice | terrible service | I am
    very disappointed with how I've been treated | You are thieves and I'll report you | Where can I lodge a formal
    complaint against your company? | What a joke, never buying here again | I'm really unhappy with your customer
    service | I will take legal action if this goes on | I wish to report the way your staff spoke to me | This is the
    third time you've let me down | Your service is rubbish | help me file a complaint`),
  account: sentences(`I forgot my password | I can't sign in | How do I create an account? | Please delete my account
    and my data | Unsubscribe me from your emails | I'd like to get the newsletter | Can you send me the invoice for
    my order? | My card keeps being declined | I want to leave a review | Change the email address on my profile | I
    need a VAT receipt | The payment failed at checkout | Cancel my subscription | The reset link never came | Where
    can I download my bills? | I get an error when I try to register | How can I give feedback on a product? | I'm
    having a problem paying | update my phone number | stop sending me promotions | How do I remove my saved card? |
    The website keeps crashing | Too many marketing messages, make them stop | copy of my bill please | I'm locked out
    and need to recover my login | I want to switch to a different account | I need to edit my personal details | I'd
    like to report an error with my payment | sign me up for your mailing list | My company name is wrong on the
    invoice | I'd like to tell you what I think of the site | The link to confirm my email is not working`),
  other: sentences(`Good morning | Thanks a lot, that's all | How are you doing? | Tell me a joke | Who won the match
    last night? | ok bye | Are you hiring? | Will it rain tomorrow? | never mind | What can you do? | just testing | I
    have a question | We offer marketing services for your website | What is the capital of Peru? | lol | You've been
    very helpful, have a nice day | Write me a poem | sorry, wrong chat | What's the weather like? | asdfgh | What's
    your name? | I need some help`),
};
