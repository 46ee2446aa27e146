#include "scan.h"

#include "folder.h"

#include <sodium.h>

enum { SECTOR = 512 };

typedef struct {
    const Segment *segment;
    size_t offset;
} Spot;

static bool read_segments(Scan *scan, const char *folder, int64_t below, Buf *error)
{
    SegmentNumbers numbers = {0};
    bool read = datadir_segments(folder, &numbers, error);
    array_each (number, &numbers) {
        if (!read || *number >= below)
            break;
        Segment segment = {.path = datadir_new_segment_path(folder, *number)};
        read = file_read(segment.path, SIZE_MAX, &segment.bytes, error);
        array_push(&scan->segments, segment);
    }
    array_free(&numbers);
    return read;
}

static bool find_frames(Scan *scan, Segment *segment, const Identity *identity, Buf *error)
{
    const char *bytes = buf_text(&segment->bytes);
    size_t length = segment->bytes.length;
    HeaderVerdict verdict = segment_header_judge(bytes, length, identity);
    if (verdict == HEADER_NEWER)
        return buf_fail(error, "%s: written by a newer version of Loam. Run that version",
                        segment->path);
    if (verdict == HEADER_FOREIGN)
        return buf_fail(error,
                        "%s: the journal of another database. Put back the " DATABASE_NAME
                        " that it belongs to, or move it away",
                        segment->path);
    /* A broken header costs nothing, since each frame proves by itself whose it is. */
    segment->sound_end = verdict == HEADER_OURS ? SEGMENT_HEADER_SIZE : 0;
    for (size_t at = segment->sound_end; at < length;) {
        Frame frame;
        if (frame_read(bytes + at, length - at, identity, &frame)) {
            array_push(&scan->frames, (FoundFrame){frame, segment, at});
            segment->sound_end = at += frame.size;
        } else {
            at++;
        }
    }
    return true;
}

/* Of two copies of a frame, the one in the later segment comes last. */
static int compare_frames(const void *left, const void *right)
{
    const FoundFrame *a = left, *b = right;
    if (a->frame.sequence != b->frame.sequence)
        return a->frame.sequence < b->frame.sequence ? -1 : 1;
    return (a->segment > b->segment) - (a->segment < b->segment);
}

/* A sector that was never written is zeros, and so is the rest of one that was written earlier. */
static bool has_zeroed_sector(const Segment *segment, size_t from, size_t to)
{
    for (size_t end; (end = from - from % SECTOR + SECTOR) <= to; from = end)
        if (sodium_is_zero((const unsigned char *)segment->bytes.data + from, end - from))
            return true;
    return false;
}

/* The end of a segment that never reached the disk is a hole too, though it has left no zeros. */
static bool ends_in_hole(Spot from)
{
    const Buf *bytes = &from.segment->bytes;
    return frame_is_cut_short(buf_text(bytes) + from.offset, bytes->length - from.offset) ||
           has_zeroed_sector(from.segment, from.offset, bytes->length);
}

/* Whether a power cut explains the gap between `gap` and the frame `later`. */
static bool is_hole(const Scan *scan, Spot gap, int64_t missing, const FoundFrame *later)
{
    for (const FoundFrame *found = later; found < scan->frames.items + scan->frames.count; found++)
        if (found->frame.synced >= missing)
            return false;
    /* A copy of the frames of a failed sync, which was itself cut off. */
    if (gap.segment > later->segment)
        return ends_in_hole(gap);
    for (; gap.segment < later->segment; gap = (Spot){gap.segment + 1, 0})
        if (ends_in_hole(gap))
            return true;
    return has_zeroed_sector(gap.segment, gap.offset, later->offset);
}

static bool judge_gap(const Scan *scan, Spot gap, int64_t missing, const FoundFrame *later,
                      Faults *notes, Buf *error)
{
    if (is_hole(scan, gap, missing, later)) {
        faults_warning(notes,
                       "%s: a power cut left a hole at byte %zu. The last moments before the cut, "
                       "which had not been synced, are dropped",
                       gap.segment->path, gap.offset);
        return true;
    }
    if (gap.offset == gap.segment->bytes.length && gap.segment < later->segment)
        gap = (Spot){gap.segment + 1, 0};
    return buf_fail(error,
                    "%s: the journal is damaged at byte %zu: commits are missing there, and later "
                    "ones follow. Nothing was changed. Put back a sound copy of the data folder. "
                    "Or, to go on from the last commit before the damage, copy the folder, run "
                    "`truncate -s %zu %s`, and remove the segments with higher numbers",
                    gap.segment->path, gap.offset, gap.offset, gap.segment->path);
}

/* Keeps the run of frames that follows `folded`. */
static bool choose_frames(Scan *scan, int64_t folded, Faults *notes, Buf *error)
{
    array_sort(&scan->frames, compare_frames);
    const Segment *first = scan->segments.items;
    scan->last_sequence = folded;
    if (!first)
        return true;
    Spot gap = {first, first->sound_end ? SEGMENT_HEADER_SIZE : 0};
    int64_t next = folded + 1;
    size_t kept = 0;
    bool sound = true;
    array_each (found, &scan->frames)
        scan->last_sequence = max_int(scan->last_sequence, found->frame.sequence);
    array_each (found, &scan->frames) {
        if (found->frame.sequence > next) {
            sound = judge_gap(scan, gap, next, found, notes, error);
            break;
        }
        gap = (Spot){found->segment, found->offset + found->frame.size};
        if (found->frame.sequence == next) {
            scan->frames.items[kept++] = *found;
            next++;
        }
    }
    scan->frames.count = kept;
    return sound;
}

bool scan_journal(Scan *scan, const char *folder, const Identity *identity, int64_t folded,
                  int64_t below, Faults *notes, Buf *error)
{
    if (!read_segments(scan, folder, below, error))
        return false;
    array_each (segment, &scan->segments) {
        if (!find_frames(scan, segment, identity, error))
            return false;
        if (segment->sound_end < segment->bytes.length)
            faults_warning(notes, "%s: dropped a torn write of %zu bytes at byte %zu",
                           segment->path, segment->bytes.length - segment->sound_end,
                           segment->sound_end);
    }
    return choose_frames(scan, folded, notes, error);
}

void scan_free(Scan *scan)
{
    array_each (segment, &scan->segments) {
        free(segment->path);
        buf_free(&segment->bytes);
    }
    array_free(&scan->segments);
    array_free(&scan->frames);
}
