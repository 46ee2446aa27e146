/* Regions and paths as they are now. Only those that have changed are read and drawn again. */
#include "internal.h"

enum { NAME, TYPE, SHAPE, PRIORITY, TERRAIN, WORDS, PROPERTIES, ELEVATION, MOISTURE, TEMPERATURE };

static const FieldId source_fields[FEATURE_SOURCES] = {
    [NAME] = F_NAME,
    [TYPE] = F_TYPE,
    [SHAPE] = F_SHAPE,
    [PRIORITY] = F_PRIORITY,
    [TERRAIN] = F_TERRAIN,
    [WORDS] = F_DESCRIPTION,
    [PROPERTIES] = F_PROPERTIES,
    [ELEVATION] = F_ELEVATION,
    [MOISTURE] = F_MOISTURE,
    [TEMPERATURE] = F_TEMPERATURE,
};

/* An object's own field goes over its last event's, and that over its template's. */
static void gather_sources(const Store *store, const Template *template, const Object *object,
                           Value *sources)
{
    Value events = template_get(template, F_REGION_EVENTS);
    size_t last = object ? (size_t)object_int(object, F_LAST_EVENT) : 0;
    Value event =
        last >= 1 && last <= value_count(events) ? value_at(events, last - 1) : NULL_VALUE;
    for (int i = 0; i < FEATURE_SOURCES; i++) {
        FieldId field = source_fields[i];
        const Slot *own = object ? slots_find(&object->fields, field) : NULL;
        sources[i] = own ? own->value : value_member(event, store_field_name(store, field));
        if (sources[i].type == VALUE_NULL)
            sources[i] = template_get(template, field);
    }
}

/* From {name: {value}}, as the reader has them, to {name: value}. */
static Value new_properties(Value written)
{
    ARRAY(Value) pairs = {0};
    for (size_t i = 0; i < value_count(written); i++) {
        array_push(&pairs, value_new_text(value_key_at(written, i)));
        array_push(&pairs, value_retain(value_member(value_at(written, i), "value")));
    }
    Value properties = pairs.count ? value_new_record(pairs.items, pairs.count / 2) : NULL_VALUE;
    array_free(&pairs);
    return properties;
}

static void note_change(const Drawn *drawn)
{
    chunks_drop(drawn->land, drawn->feature.shape.box);
    land_touch(drawn->land, drawn->feature.shape.box);
}

static Drawn *new_drawn(Land *land, Template *template, const Object *object, const Value *sources)
{
    Drawn *drawn = mem_new(sizeof *drawn);
    drawn->land = land;
    for (int i = 0; i < FEATURE_SOURCES; i++)
        drawn->sources[i] = value_retain(sources[i]);
    Feature *feature = &drawn->feature;
    *feature = (Feature){
        .template = template,
        .object = object ? object->id : 0,
        .name = sources[NAME],
        .properties = new_properties(sources[PROPERTIES]),
        .ground = (Ground)choice_index(ground_names, value_as_text(sources[TERRAIN])),
        .priority = (int)value_as_int(sources[PRIORITY]),
        .elevation = (int)value_as_int(sources[ELEVATION]),
        .moisture = (int)value_as_int(sources[MOISTURE]),
        .temperature = (int)value_as_int(sources[TEMPERATURE]),
    };
    if (template->schema == &path_schema)
        feature->path = path_type_named(value_as_text(sources[TYPE]));
    else
        feature->region = region_type_named(value_as_text(sources[TYPE]));
    if (feature->path && feature->ground == GROUND_NONE)
        feature->ground = feature->path->lays;
    /* A wrong type or shape has been reported by the check, and covers nothing. */
    Buf ignored = {0};
    if (feature->path || feature->region)
        shape_read(&feature->shape, value_as_text(sources[SHAPE]),
                   feature->path ? SHAPE_LINE : SHAPE_AREA, &ignored);
    buf_free(&ignored);
    phrases_read(&drawn->words, value_as_text(sources[WORDS]), NULL);
    return drawn;
}

static void free_drawn(Drawn *drawn)
{
    for (int i = 0; i < FEATURE_SOURCES; i++)
        value_release(drawn->sources[i]);
    value_release(drawn->feature.properties);
    shape_free(&drawn->feature.shape);
    array_free(&drawn->words);
    free(drawn);
}

/* No id has the top bit. */
static uint64_t key_of(const Template *template, ObjectId object)
{
    return object ? object : (uintptr_t) template | (uint64_t)1 << 63;
}

static void forget(Wilds *wilds, Drawn *drawn)
{
    note_change(drawn);
    map_remove_id(&wilds->drawn, key_of(drawn->feature.template, drawn->feature.object));
    free_drawn(drawn);
}

/* Returns whether it has changed. */
static bool reread_one(Land *land, Template *template, const Object *object)
{
    Wilds *wilds = land->wilds;
    Value sources[FEATURE_SOURCES];
    gather_sources(wilds->store, template, object, sources);
    uint64_t key = key_of(template, object ? object->id : 0);
    Drawn *drawn = map_get_id(&wilds->drawn, key);
    bool same = drawn && drawn->feature.template == template && drawn->land == land;
    for (int i = 0; same && i < FEATURE_SOURCES; i++)
        same = value_equal(sources[i], drawn->sources[i]);
    if (!same) {
        if (drawn)
            forget(wilds, drawn);
        drawn = new_drawn(land, template, object, sources);
        map_put_id(&wilds->drawn, key, drawn);
        note_change(drawn);
    }
    drawn->current = true;
    return !same;
}

static bool reread_kind(Wilds *wilds, const Kind *kind)
{
    bool changed = false;
    array_each (template, &kind->templates) {
        Land *land = land_near(wilds, *template);
        if (land && !(*template)->first_instance)
            changed |= reread_one(land, *template, NULL);
        for (const Object *one = (*template)->first_instance; land && one; one = one->next_instance)
            changed |= reread_one(land, *template, one);
    }
    return changed;
}

static bool forget_the_gone(Wilds *wilds)
{
    ARRAY(Drawn *) gone = {0};
    map_each (entry, &wilds->drawn) {
        Drawn *drawn = entry->value;
        if (!drawn->current)
            array_push(&gone, drawn);
        drawn->current = false;
    }
    array_each (drawn, &gone)
        forget(wilds, *drawn);
    bool any = gone.count > 0;
    array_free(&gone);
    return any;
}

static int compare_ints(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

/* With equal priorities the smaller lies on top, so that a copse shows in its plain. */
static int compare_listed(const void *left, const void *right)
{
    const Feature *a = ((const Listed *)left)->feature, *b = ((const Listed *)right)->feature;
    int order = compare_ints(a->path != NULL, b->path != NULL);
    order = order ? order : compare_ints(a->priority, b->priority);
    order = order || !a->path ? order : compare_ints(a->path - path_types, b->path - path_types);
    order = order ? order
                  : compare_ints((int64_t)b->shape.box.width * b->shape.box.height,
                                 (int64_t)a->shape.box.width * a->shape.box.height);
    order = order ? order : strcmp(template_key(b->template), template_key(a->template));
    return order ? order : compare_ints((int64_t)a->object, (int64_t)b->object);
}

void features_reread(Wilds *wilds)
{
    bool changed = reread_kind(wilds, wilds->regions);
    changed |= reread_kind(wilds, wilds->paths);
    changed |= forget_the_gone(wilds);
    if (!changed)
        return;
    array_each (land, &wilds->lands)
        (*land)->features.count = 0;
    map_each (entry, &wilds->drawn) {
        const Drawn *drawn = entry->value;
        if (drawn->feature.shape.edges.count > 0)
            array_push(&drawn->land->features, (Listed){drawn->feature.shape.box, &drawn->feature});
    }
    array_each (land, &wilds->lands)
        array_sort(&(*land)->features, compare_listed);
}

/* Takes one entry out, and puts the other in its place in the order. Either may be missing. */
static void relist(Listing *list, uintptr_t old, const Feature *feature)
{
    size_t kept = 0;
    array_each (listed, list)
        if ((uintptr_t)listed->feature != old)
            list->items[kept++] = *listed;
    list->count = kept;
    if (feature->shape.edges.count == 0)
        return;
    Listed entry = {feature->shape.box, feature};
    size_t low = 0;
    for (size_t high = kept; low < high;) {
        size_t middle = (low + high) / 2;
        if (compare_listed(&list->items[middle], &entry) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    array_push(list, entry);
    memmove(&list->items[low + 1], &list->items[low], (kept - low) * sizeof entry);
    list->items[low] = entry;
}

bool feature_reread(Wilds *wilds, const Object *region)
{
    Drawn *drawn = map_get_id(&wilds->drawn, region->id);
    if (!drawn || drawn->feature.template != region->template)
        return false;
    uintptr_t old = (uintptr_t)&drawn->feature;
    bool changed = reread_one(drawn->land, region->template, region);
    drawn = map_get_id(&wilds->drawn, region->id);
    drawn->current = false;
    if (changed)
        relist(&drawn->land->features, old, &drawn->feature);
    return true;
}

void features_free(Wilds *wilds)
{
    map_each (entry, &wilds->drawn)
        free_drawn(entry->value);
    map_free(&wilds->drawn);
}

const Feature *wilds_feature_of(Wilds *wilds, const Object *region)
{
    wilds_follow(wilds);
    const Drawn *drawn = map_get_id(&wilds->drawn, key_of(region->template, region->id));
    return drawn ? &drawn->feature : NULL;
}

const Phrases *feature_words(const Feature *feature)
{
    return &((const Drawn *)feature)->words;
}
