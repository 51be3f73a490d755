// For a server's words on their way to a terminal, a log or another language's strings.
#ifndef RP_NET_PLAIN_TEXT_H
#define RP_NET_PLAIN_TEXT_H

// Puts a question mark for each byte of a control character, and of what is not UTF-8.
void rp_make_plain_text(char *text);

#endif
