package texts

// Each loop is written out, so that its table inlines.

func sumReal10(queries []string) (sum uint64) {
	for _, query := range queries {
		if answer, ok := real10(query); ok {
			sum += uint64(answer)
		}
	}
	return sum
}

func sumReal40(queries []string) (sum uint64) {
	for _, query := range queries {
		if answer, ok := real40(query); ok {
			sum += uint64(answer)
		}
	}
	return sum
}

func sumReal300(queries []string) (sum uint64) {
	for _, query := range queries {
		if answer, ok := real300(query); ok {
			sum += uint64(answer)
		}
	}
	return sum
}

func sumReal2k(queries []string) (sum uint64) {
	for _, query := range queries {
		if answer, ok := real2k(query); ok {
			sum += uint64(answer)
		}
	}
	return sum
}

func sumReal12k(queries []string) (sum uint64) {
	for _, query := range queries {
		if answer, ok := real12k(query); ok {
			sum += uint64(answer)
		}
	}
	return sum
}

func sumReal100k(queries []string) (sum uint64) {
	for _, query := range queries {
		if answer, ok := real100k(query); ok {
			sum += uint64(answer)
		}
	}
	return sum
}

func sumNames(queries []string) (sum uint64) {
	for _, query := range queries {
		if answer, ok := name(query); ok {
			sum += uint64(answer)
		}
	}
	return sum
}

func sumFastNames(queries []string) (sum uint64) {
	for _, query := range queries {
		if answer, ok := fastName(query); ok {
			sum += uint64(answer)
		}
	}
	return sum
}
