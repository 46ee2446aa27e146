/* Rule worlds cannot be read yet, so nothing but realm_read is ever reached. */
#include "loam/rules/realm.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

Realm *realm_read(const char *path, const Settings *settings, uint64_t seed, Faults *faults)
{
    faults_error(faults, "%s: this build cannot read rule worlds", path);
    return NULL;
}

// clang-format off
void realm_free(Realm *realm) { abort(); }
void realm_boot(Realm *realm) { abort(); }
void realm_join(Realm *realm, Object *hero, const char *account_id, const char *account_name) { abort(); }
void realm_leave(Realm *realm, Object *hero) { abort(); }
bool realm_command(Realm *realm, Object *hero, const char *name, Value args, Buf *reason) { abort(); }
void realm_tick(Realm *realm) { abort(); }
bool realm_view_holds(Realm *realm, size_t view, Object *it, Object *me) { abort(); }
const Looks *realm_looks(const Realm *realm, const Object *object) { abort(); }
Value realm_new_variables(const Realm *realm) { abort(); }
Value realm_new_errors(const Realm *realm) { abort(); }
void realm_add_bytecode(Buf *out, const Realm *realm, bool blocks) { abort(); }
