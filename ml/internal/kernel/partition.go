package kernel

// Overread is how much capacity [Partition] needs past the end of its column.
const Overread = 3

// Partition moves the rows whose value in column is at most bin to the front, keeping the order on both
// sides, and returns their number. Spare is room for as many rows. The vector code trusts that they index column.
func Partition(rows, spare []int32, column []uint8, bin uint8) (kept int) {
	spare, _ = spare[:len(rows)], column[:len(column)+Overread]
	i := whole(len(rows), vector.partition != nil)
	if i > 0 {
		kept = vector.partition(&rows[0], &spare[0], &column[0], i, uint32(bin))
	}
	for ; i < len(rows); i++ {
		r := rows[i]
		rows[kept], spare[i-kept] = r, r
		kept += int(uint32(int32(column[r])-int32(bin)-1) >> 31)
	}
	copy(rows[kept:], spare)
	return kept
}

// Divide is [Partition] for keys that each have their own value.
func Divide(keys, spare []uint64, values []uint32, limit uint32) (kept int) {
	spare, values = spare[:len(keys)], values[:len(keys)]
	i := whole(len(keys), vector.divide != nil)
	if i > 0 {
		kept = vector.divide(&keys[0], &spare[0], &values[0], i, limit)
	}
	for ; i < len(keys); i++ {
		key := keys[i]
		keys[kept], spare[i-kept] = key, key
		kept += int((uint64(values[i]) - uint64(limit) - 1) >> 63)
	}
	copy(keys[kept:], spare)
	return kept
}
