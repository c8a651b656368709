--!strict
-- Closes the gaps in Teeter's sockets gradually, on the peer that simulates a ragdoll.
--
-- A pose or an animation can translate a limb away from its socket, and the solver would close that
-- gap within a frame. So the socket's attachment in the parent part starts at the limb, and is
-- interpolated back to its rest position.

local Adapter = require("./Adapter")
local R6 = require("../Model/Motion/R6")
local Rig = require("../Rig")
local UndoLog = require("./UndoLog")

local MIN_GAP = 0.05 -- studs

-- `Rest` and `Offset` are of the attachment called `Name`, in the space of `Part`.
type Gap = { Part: BasePart, Name: string, Rest: CFrame, Offset: Vector3 }

export type SocketSlack = { Gaps: { Gap }, Elapsed: number, Log: UndoLog.UndoLog }

local SocketSlack = {}

--- Measures the gaps of `rig`, before the first physics step that this peer simulates it limp.
function SocketSlack.new(rig: Rig.Rig): SocketSlack
	local gaps = {}
	for _, limb in rig.Limbs do
		local socket = limb.Socket
		if not (socket and socket.Name == Adapter.OUR_SOCKET) then
			continue
		end
		local inParent, inChild = socket.Attachment0, socket.Attachment1
		local part = inParent and inParent.Parent :: BasePart?
		if inParent and inChild and part then
			local rest = inParent.CFrame
			local offset = part.CFrame:PointToObjectSpace(inChild.WorldPosition) - rest.Position
			if offset.Magnitude > MIN_GAP then
				table.insert(
					gaps,
					{ Part = part, Name = inParent.Name, Rest = rest, Offset = offset }
				)
			end
		end
	end
	return { Gaps = gaps, Elapsed = 0, Log = UndoLog.new() }
end

--- Before a physics step of `deltaTime` seconds: moves each attachment toward its rest position.
function SocketSlack.closeGaps(slack: SocketSlack, deltaTime: number)
	if not slack.Gaps[1] then
		return
	end
	slack.Elapsed += deltaTime
	local fraction = R6.computeSocketSlack(slack.Elapsed)
	if fraction == 0 then
		table.clear(slack.Gaps)
		UndoLog.undo(slack.Log)
	end
	for _, gap in slack.Gaps do
		-- In a rig's first fall a client has two sockets on a limb: its own, and then the server's.
		for _, child in gap.Part:GetChildren() do
			if child.Name == gap.Name then
				UndoLog.set(slack.Log, child, "CFrame", gap.Rest + gap.Offset * fraction)
			end
		end
	end
end

return table.freeze(SocketSlack)
