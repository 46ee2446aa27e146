/* NPCs that players can ask. A question is an EVENT_QUESTION, whose actor is the player and whose
 * detail is {id, text}. Unless a mind takes it up by the next tick, a fallback line answers it. */
#ifndef LOAM_RULES_NPC_H
#define LOAM_RULES_NPC_H

#include "loam/rules/verbs.h"

/* How the text game shows an NPC's words or, with NULL, that it thinks. */
typedef void NpcVoice(void *context, Object *npc, Object *asker, const char *words);
void npc_set_voice(Rules *rules, NpcVoice *voice);
/* Where the paths of q:source begin, if not beside each rule file. */
void npc_set_folder(Rules *rules, const char *folder);

bool npc_can_be_asked(const Rules *rules, const Object *npc);
/* In a transaction, which the caller rolls back after false. */
bool npc_ask(Rules *rules, Object *npc, Object *player, const char *words, Buf *why);
/* In a transaction: whatever it has asked will get a fallback line, whoever was thinking. */
void npc_cut_off(Rules *rules, Object *player);

/* All that a mind is told for an open question: {npc, player, model, instruction, most_tools,
 * tools: [{name, description, params}], knowledge: {key, hash, text}, note: [{asked, said}]}.
 * Null if the question is closed, or the NPC has no q:agent. */
Value npc_new_briefing(Rules *rules, Object *player, int64_t id);

/* A mind's steps. Each has the question's `id` among its arguments. */
#define NPC_BEGIN "begin" /* Takes it up, if the player's budget allows. */
#define NPC_TOOL "tool"   /* {tool, args} */
#define NPC_SAY "say"     /* {asked, text}. With no text, a fallback line. */

/* Runs its own transaction. `args` is trusted in nothing. False, with the reason, if refused. */
bool npc_take_step(Rules *rules, Object *player, const char *step, Value args, Buf *reason);

#endif
