// A booking form of stock Material UI components. It posts React's state, so only input that React saw counts.
import {
  Alert,
  Autocomplete,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  MenuItem,
  Stack,
  TextField,
  Typography,
} from "@mui/material";
import { DatePicker, LocalizationProvider } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import dayjs from "dayjs";
import { useState } from "react";
import { createRoot } from "react-dom/client";

const SERVICES = ["New passport", "Renewal", "Police clearance"];
const CENTRES = ["Kochi", "Kolhapur", "Kolkata", "Kota", "Madurai", "Mysuru"];

function Booking() {
  const [form, setForm] = useState({ name: "", email: "", service: "", centre: null, day: null });
  const [stage, setStage] = useState("editing");
  const set = (key, value) => setForm((old) => ({ ...old, [key]: value }));
  const bound = (key) => ({ value: form[key], onChange: (event) => set(key, event.target.value) });
  const review = (event) => {
    event.preventDefault();
    setStage("reviewing");
  };
  const book = async () => {
    await fetch("/book", { method: "POST", body: JSON.stringify({ ...form, day: form.day?.format("YYYY-MM-DD") }) });
    setStage("booked");
  };
  if (stage === "booked") return <Alert>Your appointment was saved.</Alert>;
  return (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <Stack component="form" onSubmit={review} spacing={3} sx={{ maxWidth: 480, margin: "32px auto" }}>
        <Typography variant="h4">Book an appointment</Typography>
        <TextField label="Full name" {...bound("name")} />
        <TextField label="Email" type="email" {...bound("email")} />
        <TextField label="Service" select {...bound("service")}>
          {SERVICES.map((service) => (
            <MenuItem key={service} value={service}>
              {service}
            </MenuItem>
          ))}
        </TextField>
        <Autocomplete
          options={CENTRES}
          value={form.centre}
          onChange={(_, centre) => set("centre", centre)}
          renderInput={(input) => <TextField {...input} label="Centre" />}
        />
        <DatePicker
          label="Day of visit"
          referenceDate={dayjs("2027-02-01")}
          value={form.day}
          onChange={(day) => set("day", day)}
        />
        <Button type="submit" variant="contained">
          Book
        </Button>
      </Stack>
      <Dialog open={stage === "reviewing"}>
        <DialogTitle>Book this appointment?</DialogTitle>
        <DialogContent>
          We will expect {form.name} and write to {form.email}.
        </DialogContent>
        <DialogActions>
          <Button onClick={() => setStage("editing")}>Cancel</Button>
          <Button onClick={book}>Confirm booking</Button>
        </DialogActions>
      </Dialog>
    </LocalizationProvider>
  );
}

createRoot(document.getElementById("app")).render(<Booking />);
