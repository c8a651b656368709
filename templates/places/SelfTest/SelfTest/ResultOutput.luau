--!strict
-- Prints the result for `teeter selftest`, whose selftest/result.py reads it from the engine's log.

-- Studio truncates a log message at 1,000 characters. Hexadecimal doubles a chunk's length, and
-- lets a chunk end inside a UTF-8 sequence.
local CHUNK_BYTE_COUNT = 400

local ResultOutput = {}

--- Prints `resultJson` in numbered, terminated chunks, so that the reader can detect any loss.
function ResultOutput.printResult(resultJson: string)
	local chunkCount = math.ceil(#resultJson / CHUNK_BYTE_COUNT)
	for index = 1, chunkCount do
		local lastByte = index * CHUNK_BYTE_COUNT
		local chunk = string.sub(resultJson, lastByte - CHUNK_BYTE_COUNT + 1, lastByte)
		local hex = string.gsub(chunk, ".", function(character: string): string
			return string.format("%02x", string.byte(character))
		end)
		print(`@teeter-result {index}/{chunkCount} {hex} end`)
	end
end

return table.freeze(ResultOutput)
